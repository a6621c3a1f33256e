/** What a browser tells the server of its viewer, so that a page is right when it is first drawn. */
export const COOKIES = {
  timeZone: "belay-time-zone",
  theme: "belay-theme",
  name: "belay-name",
} as const;

const YEAR_SECONDS = 365 * 86_400;

export function setCookie(key: keyof typeof COOKIES, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${COOKIES[key]}=${encodeURIComponent(value)}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
