"use client";

import { TriangleAlert } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

export default function PageError({ retry }: { retry: () => void }) {
  return (
    <main className="pt-24">
      <EmptyState
        heading="h1"
        icon={TriangleAlert}
        title="This page could not be shown"
        actions={<Button onClick={() => retry()}>Try again</Button>}
      >
        Something unexpected went wrong. The server's log may have the cause.
      </EmptyState>
    </main>
  );
}
