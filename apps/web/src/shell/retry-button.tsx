"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { Button } from "../ui/button.tsx";
import { Progress } from "../ui/progress.tsx";

export function RetryButton() {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  return (
    <Button onClick={() => startTransition(router.refresh)}>
      Try again
      <Progress pending={pending} />
    </Button>
  );
}
