/** The browser tells the server its time zone in this cookie. */
export const TIME_ZONE_COOKIE = "belay-time-zone";
