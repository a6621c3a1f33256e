"use client";

import clsx from "clsx";
import { KeyRound, LogOut } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { callApi } from "../changes/call-api.ts";
import { ICON_BUTTON } from "../ui/button.tsx";
import { FLOATING, MENU_ITEM, UNDER_BUTTON } from "../ui/card.tsx";
import { ChangePassword } from "./change-password.tsx";
import { ROLE_WORDS } from "./roles.ts";
import { useSession } from "./session.ts";

export function UserMenu() {
  const { user } = useSession();
  const [isChanging, setChanging] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  if (!user) return null;

  async function signOut(event: Event) {
    // The menu stays, to say so if the session could not be ended.
    event.preventDefault();
    const reply = await callApi("POST", "/api/v1/logout", {});
    if (reply.refusal && reply.status !== 401) return setRefusal(reply.refusal);
    sessionStorage.clear();
    location.assign("/login");
  }

  return (
    <DropdownMenu.Root modal={false} onOpenChange={() => setRefusal(undefined)}>
      <DropdownMenu.Trigger aria-label={`Account: ${user.email}`} className={ICON_BUTTON}>
        <span
          aria-hidden="true"
          className="flex size-6 items-center justify-center rounded-full border bg-wash text-xs font-medium text-ink uppercase"
        >
          {user.email[0]}
        </span>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" {...UNDER_BUTTON} className={clsx(FLOATING, "w-60 p-1")}>
          <DropdownMenu.Label className="px-2 py-1.5">
            <p className="font-medium wrap-anywhere">{user.email}</p>
            <p className="text-xs text-muted">{ROLE_WORDS[user.role].label}</p>
          </DropdownMenu.Label>
          <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
          {user.hasPassword && (
            <DropdownMenu.Item onSelect={() => setChanging(true)} className={MENU_ITEM}>
              <KeyRound className="text-muted" /> Change password
            </DropdownMenu.Item>
          )}
          <DropdownMenu.Item onSelect={signOut} className={MENU_ITEM}>
            <LogOut className="text-muted" /> Sign out
          </DropdownMenu.Item>
          {refusal && (
            <p role="alert" className="px-2 py-1.5 text-xs text-muted">
              You are still signed in. {refusal}
            </p>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
      {isChanging && <ChangePassword onClose={() => setChanging(false)} />}
    </DropdownMenu.Root>
  );
}
