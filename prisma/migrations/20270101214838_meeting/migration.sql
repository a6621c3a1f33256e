-- CreateTable
CREATE TABLE "Meeting" (
    "projectId" INTEGER NOT NULL,
    "notesRevision" INTEGER NOT NULL DEFAULT 0,
    "notesAt" TIMESTAMP(3),
    "versions" INTEGER NOT NULL DEFAULT 0,
    "finalised" BOOLEAN NOT NULL DEFAULT false,
    "week" TEXT NOT NULL,
    "notesBy" TEXT,
    "notes" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Meeting_pkey" PRIMARY KEY ("projectId","week")
);

-- CreateTable
CREATE TABLE "ActionItem" (
    "projectId" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "openedAt" TIMESTAMP(3) NOT NULL,
    "closedAt" TIMESTAMP(3),
    "openedWeek" TEXT NOT NULL,
    "closedWeek" TEXT,
    "openedBy" TEXT NOT NULL,
    "closedBy" TEXT,
    "owner" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "findingId" TEXT,
    "baseline" TEXT,

    CONSTRAINT "ActionItem_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "ReviewSnapshot" (
    "projectId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "week" TEXT NOT NULL,
    "document" TEXT NOT NULL,

    CONSTRAINT "ReviewSnapshot_pkey" PRIMARY KEY ("projectId","week","version")
);
