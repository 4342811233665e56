"""Small PDFs in a standard Chinese font, which needs no font file."""

import zlib

WIDTH, HEIGHT, LEFT, TOP, SIZE, PITCH = 595, 842, 90, 740, 12, 20
FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UTF16-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>"
    "/FontDescriptor<</FontName/STSong-Light/FontBBox[0 -200 1000 800]/Descent -200>>>>]>>"
)
RESOURCES = (
    "<</Font<</Song 3 0 R>>/XObject<</Picture 4 0 R/Form 5 0 R>>/Properties<</Off 6 0 R>>"
    "/ExtGState<</Clear<</ca 0>>/Half<</ca 0.5>>/Marker<</BM/Multiply>>>>"
    "/ColorSpace<</Spot[/Separation/Black/DeviceGray null]>>>>"
)
PICTURE = f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm /Picture Do Q"


def drawn(text, x=LEFT, y=TOP, size=SIZE, turn="1 0 0 1"):
    return f"BT /Song {size} Tf {turn} {x} {y} Tm <{text.encode('utf-16-be').hex()}> Tj ET"


def column(lines, x=LEFT, y=TOP):
    """Lines from the top down. An indent is drawn as empty space."""
    return [
        drawn(line.lstrip(), x + SIZE * (len(line) - len(line.lstrip())), y - PITCH * number)
        for number, line in enumerate(lines)
    ]


def stream(data, keys=""):
    return f"<<{keys}/Length {len(data)}>>stream\n".encode() + data + b"\nendstream"


def as_pdf(pages, *, is_packed=False, font=FONT, page_keys="", form="", form_keys="", extra=b"0"):
    """Each page is a list of drawing instructions. `extra` is object 7."""
    kids = " ".join(f"{8 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        font.encode(),
        stream(b"0", "/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray"),
        stream(form.encode(), f"/Subtype/Form/BBox[0 0 {WIDTH} {HEIGHT}]{form_keys}"),
        b"<</Type/OCG/Name(Off)>>",
        extra,
    ]
    for page in pages:
        content = "\n".join(page).encode()
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {WIDTH} {HEIGHT}]/Contents {len(objects) + 2}"
            f" 0 R/Resources{RESOURCES}{page_keys}>>".encode(),
            stream(zlib.compress(content), "/Filter/FlateDecode") if is_packed else stream(content),
        ]
    data, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {size}\n{table}{trailer}".encode()


def printed(lines, lines_a_page=30, header="青禾通讯（虚构）"):
    """A PDF of these lines, with a running header and page numbers."""
    starts = range(0, len(lines), lines_a_page)
    return as_pdf(
        [
            [
                drawn(header, y=800, size=9),
                *column(lines[start : start + lines_a_page]),
                drawn(f"- {number} -", x=280, y=40),
            ]
            for number, start in enumerate(starts, 1)
        ]
    )
