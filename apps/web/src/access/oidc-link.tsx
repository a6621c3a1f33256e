import { KeyRound } from "lucide-react";
import { BUTTON } from "../ui/button.tsx";
import { href } from "../url/href.ts";

interface OidcLinkProps {
  label: string;
  next: string;
  target?: "_blank";
}

export function OidcLink({ label, next, target }: OidcLinkProps) {
  return (
    <>
      <a
        href={href("/login/oidc", { next })}
        target={target}
        className={`${BUTTON} justify-center`}
      >
        <KeyRound className="text-muted" />
        <span className="truncate">Continue with {label}</span>
      </a>
      <p className="flex items-center gap-3 text-xs text-muted before:grow before:border-t before:border-line after:grow after:border-t after:border-line">
        or
      </p>
    </>
  );
}
