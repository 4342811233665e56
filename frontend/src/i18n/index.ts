import i18next from "i18next";
import { initReactI18next, useTranslation } from "react-i18next";

import type { Message } from "../api/types";
import { en } from "./en";
import { zh } from "./zh";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export const CHINESE = "zh-Hans";
const STORED = "wenmai.language";

i18next.on("languageChanged", (language) => (document.documentElement.lang = language));
void i18next.use(initReactI18next).init({
  lng: localStorage.getItem(STORED) ?? (navigator.language.startsWith("zh") ? CHINESE : "en"),
  fallbackLng: "en",
  resources: { en: { translation: en }, [CHINESE]: { translation: zh } },
  interpolation: { escapeValue: false }, // React escapes
  showSupportNotice: false,
});

export function chooseLanguage(language: string): void {
  localStorage.setItem(STORED, language);
  void i18next.changeLanguage(language);
}

export function useLocale() {
  const { t, i18n } = useTranslation();
  const isChinese = i18n.language === CHINESE;
  return {
    t,
    isChinese,
    say: (message: Message) => (isChinese ? message.zh : message.en),
    when: (time: string, timeStyle: "short" | "medium" = "short") =>
      new Date(time).toLocaleString(i18n.language, { dateStyle: "medium", timeStyle }),
  };
}
