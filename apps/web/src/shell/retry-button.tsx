"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { Button } from "../ui/button.tsx";
import { Progress } from "../ui/progress.tsx";

export function RetryButton({ label = "Try again" }: { label?: string }) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  return (
    <Button onClick={() => startTransition(router.refresh)}>
      {label}
      <Progress pending={pending} />
    </Button>
  );
}
