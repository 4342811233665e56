const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());

function onlyIn(text: string, other: string): string[] {
  const shared = new Set(linesOf(other));
  return linesOf(text).filter((line) => !shared.has(line));
}

export function ChangedLines({ before, after }: { before: string; after: string }) {
  return (
    <div className="changed-lines user-text">
      {onlyIn(before, after).map((line, at) => (
        <del key={at}>{line}</del>
      ))}
      {onlyIn(after, before).map((line, at) => (
        <ins key={at}>{line}</ins>
      ))}
    </div>
  );
}
