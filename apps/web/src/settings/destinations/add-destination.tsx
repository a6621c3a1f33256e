"use client";

import { useState } from "react";
import { AddButton } from "../../changes/add-button.tsx";
import { fieldOf } from "../../changes/call-api.ts";
import { DoneDialog } from "../../ui/done-dialog.tsx";
import { DestinationForm } from "./destination-form.tsx";

export function AddDestination() {
  return <AddButton label="Add destination" dialog={(close) => <Steps onClose={close} />} />;
}

function Steps({ onClose }: { onClose(): void }) {
  const [secret, setSecret] = useState<string>();
  function added(answer: unknown) {
    const given = fieldOf(answer, "secret");
    if (typeof given === "string") setSecret(given);
    else onClose();
  }
  if (!secret) return <DestinationForm onAdded={added} onClose={onClose} />;
  return (
    <DoneDialog
      title="Copy the signing secret"
      about="It is shown only now. Your receiver checks each message with it, through any Standard Webhooks library."
      secret={{ what: "the secret", text: secret }}
      onClose={onClose}
    />
  );
}
