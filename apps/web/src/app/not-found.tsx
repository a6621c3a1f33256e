import { SearchX } from "lucide-react";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

export default function NotFound() {
  return (
    <main className="pt-24">
      <EmptyState
        heading="h1"
        icon={SearchX}
        title="Page not found"
        actions={<ButtonLink href="/">Go to the overview</ButtonLink>}
      >
        There is no page at this address.
      </EmptyState>
    </main>
  );
}
