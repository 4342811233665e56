/** Not crypto.randomUUID, which pages served over plain HTTP lack. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
