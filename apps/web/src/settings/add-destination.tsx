"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DestinationForm } from "./destination-form.tsx";

export function AddDestination() {
  const [isOpen, setOpen] = useState(false);
  const [secret, setSecret] = useState<string>();
  function added(answer: unknown) {
    setOpen(false);
    const given = answer instanceof Object && "secret" in answer && answer.secret;
    if (typeof given === "string") setSecret(given);
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus /> Add destination
      </Button>
      {isOpen && <DestinationForm onAdded={added} onClose={() => setOpen(false)} />}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </>
  );
}

function SecretDialog({ secret, onClose }: { secret: string; onClose(): void }) {
  return (
    <Dialog label="Signing secret" onClose={onClose} className="flex max-w-lg flex-col gap-3 p-4">
      <div>
        <p className="text-base font-semibold">Copy the signing secret</p>
        <p className="mt-1 text-muted">
          It is shown only now. Your receiver checks each message with it, through any Standard
          Webhooks library.
        </p>
      </div>
      <p className="flex items-center justify-between gap-2 rounded-md border bg-wash py-2 pr-1 pl-2.5">
        <code className="text-xs break-all">{secret}</code>
        <CopyButton what="the secret" text={secret} />
      </p>
      <Button onClick={onClose} className="self-end">
        Done
      </Button>
    </Dialog>
  );
}
