export const VERDICT_COLORS = { too_few: "gray", worse: "red", unclear: "gray", better: "jade" };
