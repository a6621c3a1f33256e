-- AlterTable
ALTER TABLE "JournalEntry" DROP CONSTRAINT "JournalEntry_pkey",
ADD CONSTRAINT "JournalEntry_pkey" PRIMARY KEY ("id", "projectId");
