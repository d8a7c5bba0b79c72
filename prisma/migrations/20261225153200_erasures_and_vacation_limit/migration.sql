CREATE TABLE "erasures" (
    "player_id" UUID NOT NULL,

    CONSTRAINT "erasures_pkey" PRIMARY KEY ("player_id")
);

ALTER TABLE "players" ADD COLUMN "vacations_begun" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN "vacations_since" TIMESTAMPTZ(3);

-- What requests that raced with an account's deletion left behind.
UPDATE "players" SET "vacation_ends_at" = NULL WHERE "name" IS NULL AND "vacation_ends_at" IS NOT NULL;
DELETE FROM "blocks" USING "players" WHERE "name" IS NULL AND "id" = "blocker_id";
DELETE FROM "blocks" USING "players" WHERE "name" IS NULL AND "id" = "blocked_id";
