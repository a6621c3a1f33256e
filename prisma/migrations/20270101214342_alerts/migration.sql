-- CreateTable
CREATE TABLE "Objective" (
    "projectId" INTEGER NOT NULL,
    "target" DOUBLE PRECISION NOT NULL,
    "thresholdMs" DOUBLE PRECISION,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "metric" TEXT NOT NULL,

    CONSTRAINT "Objective_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "projectId" INTEGER NOT NULL,
    "sequence" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "firedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "source" TEXT NOT NULL,
    "objectiveId" TEXT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "ending" TEXT,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("projectId","source","sequence")
);

-- CreateTable
CREATE TABLE "Destination" (
    "projectId" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "leasedUntil" TIMESTAMP(3) NOT NULL,
    "retryAt" TIMESTAMP(3),
    "lastAt" TIMESTAMP(3),
    "overdueMinutes" INTEGER,
    "alerts" BOOLEAN NOT NULL,
    "handoffs" BOOLEAN NOT NULL,
    "handoffQueues" TEXT[],
    "overdueQueues" TEXT[],
    "reviewedWeek" TEXT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT,
    "lastType" TEXT,
    "lastError" TEXT,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "projectId" INTEGER NOT NULL,
    "destinationId" UUID NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "id" UUID NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "format" INTEGER NOT NULL,
    "message" TEXT NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("projectId","destinationId","position")
);

-- CreateTable
CREATE TABLE "OverdueNotice" (
    "projectId" INTEGER NOT NULL,
    "destinationId" UUID NOT NULL,
    "handoffId" UUID NOT NULL,

    CONSTRAINT "OverdueNotice_pkey" PRIMARY KEY ("projectId","destinationId","handoffId")
);
