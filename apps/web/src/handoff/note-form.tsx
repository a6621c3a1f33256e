"use client";

import { useState } from "react";
import { ChangeStatus } from "../changes/change-status.tsx";
import { useChange } from "../changes/use-change.ts";
import { Button } from "../ui/button.tsx";
import { TextArea } from "../ui/text-area.tsx";

export function NoteForm({ id }: { id: string }) {
  const change = useChange();
  const [text, setText] = useState("");
  const note = text.trim();
  return (
    <form
      className="flex flex-col gap-2 border-t p-4"
      onSubmit={(event) => {
        event.preventDefault();
        change.send(`/handoffs/${id}/notes`, { note }, () => setText(""));
      }}
    >
      <TextArea
        label="Note"
        placeholder="Leave a note for whoever looks next"
        value={text}
        onChange={setText}
      />
      <ChangeStatus change={change} />
      <Button type="submit" disabled={!note || change.pending} className="self-end">
        Add note
      </Button>
    </form>
  );
}
