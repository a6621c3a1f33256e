/** The server's `#drawing`. Recharts can draw nothing there, and is slow to load. */
export const Drawing = () => null;
