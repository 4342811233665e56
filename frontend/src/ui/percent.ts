export const percent = (probability: number) => `${Math.round(100 * probability)}%`;
