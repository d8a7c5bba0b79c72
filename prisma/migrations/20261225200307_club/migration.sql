-- AlterTable
ALTER TABLE "players" ADD COLUMN     "name_held" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "reset_at" TIMESTAMPTZ(3),
ADD COLUMN     "reset_by" TEXT,
ADD COLUMN     "role" TEXT NOT NULL DEFAULT 'player',
ADD COLUMN     "suspended_reason" TEXT,
ADD COLUMN     "suspended_until" TIMESTAMPTZ(3),
ADD COLUMN     "was_moderator" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "receipts" ADD COLUMN     "reply" JSON,
ALTER COLUMN "game_id" DROP NOT NULL;

-- AlterTable
ALTER TABLE "codes" ADD COLUMN     "issuer_id" UUID;

-- CreateTable
CREATE TABLE "annulments" (
    "game_id" UUID NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "counted_at" BIGINT NOT NULL,

    CONSTRAINT "annulments_pkey" PRIMARY KEY ("game_id")
);

-- CreateTable
CREATE TABLE "refunds" (
    "player_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "game_id" UUID NOT NULL,
    "ruleset" TEXT NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "refunds_pkey" PRIMARY KEY ("player_id","at","game_id")
);

-- CreateTable
CREATE TABLE "invitations" (
    "id" UUID NOT NULL,
    "code" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "uses" INTEGER NOT NULL,
    "used" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "invitations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reports" (
    "id" UUID NOT NULL,
    "reporter_id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "player_name" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "game_id" UUID,
    "messages" JSON NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "reports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "moderation_log" (
    "position" INTEGER NOT NULL,
    "moderator" TEXT,
    "action" TEXT NOT NULL,
    "player" TEXT,
    "game_id" UUID,
    "reason" TEXT,
    "detail" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "moderation_log_pkey" PRIMARY KEY ("position")
);

-- CreateIndex
CREATE UNIQUE INDEX "invitations_code_key" ON "invitations"("code");

-- CreateIndex
CREATE INDEX "invitations_expires_at_idx" ON "invitations"("expires_at");

-- CreateIndex
CREATE INDEX "reports_reporter_id_created_at_idx" ON "reports"("reporter_id", "created_at");

-- CreateIndex
CREATE INDEX "reports_closed_at_id_idx" ON "reports"("closed_at", "id");

-- CreateIndex
CREATE INDEX "moderation_log_at_idx" ON "moderation_log"("at");

-- CreateIndex
CREATE INDEX "players_moderators_idx" ON "players"("id") WHERE (role = 'moderator'::text);

-- Those who are blocked already keep their names taken too.
UPDATE "players" SET "name_held" = true WHERE NOT "bot" AND "id" IN (SELECT "blocked_id" FROM "blocks");
