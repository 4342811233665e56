import i18next from "i18next";
import { useSyncExternalStore } from "react";

import * as common from "./strings";
import type { KeyOf, Strings, Translate, Translation } from "./types";

export type { Translate, Translation };

export const CHINESE = "zh-Hans";
const STORED = "wenmai.language";

void i18next.init({
  lng: "en",
  fallbackLng: "en",
  fallbackNS: "common",
  resources: {},
  interpolation: { escapeValue: false }, // React escapes
  showSupportNotice: false,
});

export const currentLanguage = () => i18next.language;

function onLanguage(tell: () => void) {
  i18next.on("languageChanged", tell);
  return () => i18next.off("languageChanged", tell);
}

function showLanguage(language: string): void {
  document.documentElement.lang = language;
  void i18next.changeLanguage(language);
}

/** Show the language that was last chosen here, or else the browser's. */
export function restoreLanguage(): void {
  showLanguage(
    localStorage.getItem(STORED) ?? (navigator.language.startsWith("zh") ? CHINESE : "en"),
  );
}

export function chooseLanguage(language: string): void {
  localStorage.setItem(STORED, language);
  showLanguage(language);
}

/** Registers one folder's strings. The `t` that it gives takes their keys and the common ones. */
export function defineStrings<Own extends Strings>(folder: string, en: Own, zh: Translation<Own>) {
  type Key = KeyOf<Own> | KeyOf<typeof common.en>;
  i18next.addResourceBundle("en", folder, en);
  i18next.addResourceBundle(CHINESE, folder, zh);
  /** For code outside components. A component needs `useLocale`, to follow the language. */
  const t: Translate<Key> = (key, values) => i18next.t(key as string, { ...values, ns: folder });

  function useLocale() {
    const language = useSyncExternalStore(onLanguage, currentLanguage, currentLanguage);
    const isChinese = language === CHINESE;
    return {
      t,
      isChinese,
      say: (message: { en: string; zh: string }) => (isChinese ? message.zh : message.en),
      when: (time: string, timeStyle: "short" | "medium" = "short") =>
        new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle }),
    };
  }
  return { t, useLocale };
}

export const { t, useLocale } = defineStrings("common", common.en, common.zh);
