"use client";

import { KEY_SCOPES, type KeyScope } from "@belay/store/views";
import { useState } from "react";
import { AddButton } from "../../changes/add-button.tsx";
import { fieldOf } from "../../changes/call-api.ts";
import { FormDialog, InputField } from "../../changes/form-dialog.tsx";
import { useChange } from "../../changes/use-change.ts";
import { DoneDialog } from "../../ui/done-dialog.tsx";
import { RadioCards } from "../../ui/radio-cards.tsx";
import { Snippet } from "../../ui/snippet.tsx";
import { SCOPE_WORDS } from "./scopes.ts";

const SCOPES = KEY_SCOPES.map((value) => ({ value, ...SCOPE_WORDS[value] }));

export function CreateKey({ url }: { url: string }) {
  return <AddButton label="Create key" dialog={(close) => <Steps url={url} onClose={close} />} />;
}

function Steps({ url, onClose }: { url: string; onClose(): void }) {
  const change = useChange();
  const [scope, setScope] = useState<KeyScope>("agent");
  const [key, setKey] = useState<string>();
  const create = (form: FormData) =>
    change.request("POST", "/keys", { name: form.get("name"), scope }, (answer) =>
      setKey(String(fieldOf(answer, "key"))),
    );

  if (key) {
    return (
      <DoneDialog
        title="Copy the key"
        about="It is shown only now: Belay keeps only its hash."
        secret={{ what: "the key", text: key }}
        onClose={onClose}
      >
        <Snippet {...snippetFor(scope, url, key)} />
      </DoneDialog>
    );
  }
  return (
    <FormDialog title="Create a key" action="Create" {...{ change, onClose }} onSubmit={create}>
      <InputField label="Name" name="name" required placeholder="What will use it" />
      <RadioCards label="Scope" name="scope" options={SCOPES} chosen={scope} onChoose={setScope} />
    </FormDialog>
  );
}

function snippetFor(scope: KeyScope, url: string, key: string) {
  return scope === "agent"
    ? {
        title: "Give it to an agent",
        code: `export BELAY_URL=${url}\nexport BELAY_API_KEY=${key}`,
      }
    : {
        title: "Read with it",
        code: `curl -H "Authorization: Bearer ${key}" \\\n  ${url}/api/v1/summary`,
      };
}
