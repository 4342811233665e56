/* Hides AVX-512, VNNI and AMX from a process, so that every library picks its AVX2 kernels.
 * ONNX Runtime has no switch for that. It needs Linux, and `cpuid_fault` in /proc/cpuinfo.
 *
 *     gcc -shared -fPIC -o /tmp/avx2.so benchmarks/avx2.c
 *     LD_PRELOAD=/tmp/avx2.so python -m benchmarks.speed ...
 */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#define CPUID_INSTRUCTION 0xA20F

static long allow_cpuid(int allowed) { return syscall(SYS_arch_prctl, ARCH_SET_CPUID, allowed); }

static void answer(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (info->si_code != SI_KERNEL || *(unsigned short *)registers[REG_RIP] != CPUID_INSTRUCTION) {
        signal(number, SIG_DFL); /* a real fault, which will now happen again */
        return;
    }
    unsigned leaf = registers[REG_RAX], part = registers[REG_RCX], a, b, c, d;
    allow_cpuid(1);
    __cpuid_count(leaf, part, a, b, c, d);
    allow_cpuid(0);
    if (leaf == 7 && part == 0) {
        b &= ~0xDC230000u; /* AVX-512 F, DQ, IFMA, PF, ER, CD, BW and VL */
        c &= ~0x00005842u; /* VBMI, VBMI2, VNNI, BITALG and VPOPCNTDQ */
        d &= ~0x03C0010Cu; /* the rest of AVX-512, and AMX */
    } else if (leaf == 7) {
        a = b = c = d = 0; /* AVX-VNNI, BF16 and all that came later */
    }
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void start(void) {
    struct sigaction action = {.sa_sigaction = answer, .sa_flags = SA_SIGINFO};
    if (sigaction(SIGSEGV, &action, NULL) || allow_cpuid(0)) {
        perror("This CPU cannot be held to AVX2");
        exit(1);
    }
}
