/* global SwaggerUIBundle */
SwaggerUIBundle({
  url: "/api/schema/?format=json",
  dom_id: "#reference",
  deepLinking: true,
  filter: true,
  defaultModelsExpandDepth: 0,
  // A request that is tried out acts on real projects, with the reader's own login.
  supportedSubmitMethods: ["get"],
});
