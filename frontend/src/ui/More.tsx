import "./more.css";

import { type ReactNode, useState } from "react";

interface Props {
  title: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** What is one click away. It is drawn when it is first opened, and then keeps its state. */
export function More({ title, startsOpen = false, children }: Props) {
  const [isOpenAtFirst] = useState(startsOpen);
  const [wasOpened, setOpened] = useState(startsOpen);
  return (
    <details className="more" open={isOpenAtFirst} onToggle={() => setOpened(true)}>
      <summary>{title}</summary>
      {wasOpened && children}
    </details>
  );
}
