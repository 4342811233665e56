import path from "node:path";

const SOURCE = path.resolve(import.meta.dirname, "../src");

// From the top down. Any other folder in src/ is a kind.
const LAYERS = ["app", "kinds", "features", "ui", "api", "i18n"];

function placeOf(file) {
  const [top, feature] = path.relative(SOURCE, file).split(path.sep);
  return {
    folder: top === "features" ? `features/${feature}` : top,
    depth: LAYERS.indexOf(LAYERS.includes(top) ? top : "kinds"),
  };
}

/** A file imports only from its own folder and from the layers below it. */
export const layers = {
  meta: {
    type: "problem",
    schema: [],
    messages: {
      upward: "{{from}} may not import {{to}}, which is in a layer above it.",
      sideways:
        "{{from}} may not import {{to}}. Put them together in app, or move what they share down.",
    },
  },
  create(context) {
    const from = placeOf(context.filename);
    function check(node) {
      const name = node?.value;
      if (typeof name !== "string" || !name.startsWith(".")) return;
      const to = placeOf(path.resolve(path.dirname(context.filename), name));
      if (to.folder === "..") return; // outside src: the cases that Python's tests share
      if (to.folder === from.folder || to.depth > from.depth) return;
      const messageId = to.depth < from.depth ? "upward" : "sideways";
      context.report({ node, messageId, data: { from: from.folder, to: to.folder } });
    }
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType":
        (node) => check(node.source),
    };
  },
};
