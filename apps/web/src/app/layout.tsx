import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FollowLinks } from "../url/follow-links.tsx";
import { readViewer } from "../viewer/read-viewer.ts";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Belay", template: "%s · Belay" } };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const { theme } = await readViewer();
  return (
    <html lang="en" data-theme={theme} className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body className="bg-canvas text-sm text-ink antialiased">
        {children}
        <FollowLinks />
      </body>
    </html>
  );
}
