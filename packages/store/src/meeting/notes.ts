import type { Notes } from "@belay/insights";
import { ConflictError } from "../conflict-error.ts";
import { cleanProse } from "../formats/prose.ts";
import { cleanText } from "../formats/text.ts";
import type { Meeting } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { inOpenMeeting, keyOf } from "./open-meeting.ts";
import type { MeetingChange } from "./views.ts";

export function notesOf(meeting: Meeting | null): Notes {
  if (!meeting?.notesAt || meeting.notesBy === null) return { text: "", revision: 0, saved: null };
  const saved = { by: meeting.notesBy, at: meeting.notesAt.toISOString() };
  return { text: meeting.notes, revision: meeting.notesRevision, saved };
}

export function saveNotes(
  context: QueryContext,
  change: MeetingChange & { text: string; revision: number },
): Promise<Notes> {
  const notes = cleanProse(change.text).replace(/\r\n?/g, "\n");
  return inOpenMeeting(context, change, async (tx, meeting) => {
    // The same request may come twice.
    if (meeting.notes === notes) return notesOf(meeting);
    if (meeting.notesRevision !== change.revision) {
      throw new ConflictError(
        meeting.notesBy === null
          ? 'These notes have never been saved, so "revision" must be 0.'
          : `${meeting.notesBy} has changed the notes since you read them.`,
      );
    }
    const signature = { notesBy: cleanText(change.actor), notesAt: new Date() };
    const data = { notes, notesRevision: change.revision + 1, ...signature };
    return notesOf(await tx.meeting.update({ where: keyOf(meeting), data }));
  });
}
