import "./markdown.css";

import { Typography } from "@mantine/core";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const link = (href?: string, children?: React.ReactNode) => (
  <a href={href} target="_blank" rel="noreferrer">
    {children}
  </a>
);

// A link must not leave the editor, and a page loads nothing from another host.
const COMPONENTS: Components = {
  a: ({ href, children }) => link(href, children),
  img: ({ src, alt }) => link(src, alt || src),
};

/** HTML in it stays text. */
export default function Markdown({ text }: { text: string }) {
  return (
    <Typography className="user-text markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </Typography>
  );
}
