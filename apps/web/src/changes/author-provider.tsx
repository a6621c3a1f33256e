"use client";

import { type ReactNode, useState } from "react";
import { setCookie } from "../viewer/cookies.ts";
import { NameDialog } from "./name-dialog.tsx";
import { type Author, AuthorContext } from "./use-change.ts";

interface AuthorProviderProps {
  project: string;
  name: string | undefined;
  children: ReactNode;
}

/** Where there is no login, a person is asked for a name before their first change. */
export function AuthorProvider({ project, name: remembered, children }: AuthorProviderProps) {
  const [given, setGiven] = useState<string>();
  const [question, setQuestion] = useState<{ answer(name: string | undefined): void }>();
  const known = given ?? remembered;
  const ask = () => new Promise<string | undefined>((answer) => setQuestion({ answer }));
  const author: Author = { project, known, ask };

  function answer(name: string | undefined) {
    if (name) {
      setCookie("name", name);
      setGiven(name);
    }
    question?.answer(name);
    setQuestion(undefined);
  }

  return (
    <AuthorContext value={author}>
      {children}
      {question && <NameDialog current={known} onAnswer={answer} />}
    </AuthorContext>
  );
}
