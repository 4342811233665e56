const twoDigits = (number: number) => String(number).padStart(2, "0");

const isoDate = (day: Date) =>
  `${day.getFullYear()}-${twoDigits(day.getMonth() + 1)}-${twoDigits(day.getDate())}`;

/** The first and last days of the month that was `ago` months before today's. */
export const month = (ago: number, today = new Date()) => ({
  first: isoDate(new Date(today.getFullYear(), today.getMonth() - ago, 1)),
  last: isoDate(new Date(today.getFullYear(), today.getMonth() - ago + 1, 0)),
});

/** As 1:05:09. */
export const duration = (seconds: number) =>
  `${Math.floor(seconds / 3600)}:${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
