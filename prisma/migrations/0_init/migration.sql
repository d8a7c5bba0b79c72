-- CreateTable
CREATE TABLE "players" (
    "id" UUID NOT NULL,
    "name" TEXT,
    "name_key" TEXT,
    "password_hash" TEXT,
    "bot" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "vacation_left" BIGINT,
    "vacation_as_of" TIMESTAMPTZ(3),
    "vacation_ends_at" TIMESTAMPTZ(3),

    CONSTRAINT "players_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "secret_hash" TEXT NOT NULL,
    "label" TEXT,
    "scopes" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "events" (
    "game_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "seq" INTEGER NOT NULL,
    "ply" INTEGER,
    "seat" SMALLINT,
    "type" TEXT NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("game_id","seq")
);

-- CreateTable
CREATE TABLE "games" (
    "id" UUID NOT NULL,
    "shelf" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),
    "rematch_of" UUID,

    CONSTRAINT "games_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "seats" (
    "game_id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "opponent_id" UUID,
    "finished_at" TIMESTAMPTZ(3),
    "seat" SMALLINT NOT NULL,
    "shelf" TEXT NOT NULL,
    "rating_before" DOUBLE PRECISION,
    "rating_after" DOUBLE PRECISION,
    "deviation" DOUBLE PRECISION,

    CONSTRAINT "seats_pkey" PRIMARY KEY ("seat","game_id")
);

-- CreateTable
CREATE TABLE "live_games" (
    "game_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "to_move" SMALLINT[],
    "shelf" TEXT NOT NULL DEFAULT '',
    "deadline" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3),
    "bot_due_at" TIMESTAMPTZ(3),
    "aside" JSON,

    CONSTRAINT "live_games_pkey" PRIMARY KEY ("game_id")
);

-- CreateTable
CREATE TABLE "snapshots" (
    "game_id" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "format" SMALLINT NOT NULL,
    "game" JSON NOT NULL,

    CONSTRAINT "snapshots_pkey" PRIMARY KEY ("game_id")
);

-- CreateTable
CREATE TABLE "receipts" (
    "player_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "request_hash" TEXT NOT NULL,
    "game_id" UUID NOT NULL,
    "after_seq" INTEGER NOT NULL,
    "last_seq" INTEGER NOT NULL,
    "message_id" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "receipts_pkey" PRIMARY KEY ("player_id","key")
);

-- CreateTable
CREATE TABLE "feeds" (
    "player_id" UUID NOT NULL,
    "position" BIGINT NOT NULL,
    "hooked" BOOLEAN NOT NULL DEFAULT false,
    "pending" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "feeds_pkey" PRIMARY KEY ("player_id")
);

-- CreateTable
CREATE TABLE "feed_items" (
    "player_id" UUID NOT NULL,
    "position" BIGINT NOT NULL,
    "game_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "version" INTEGER NOT NULL,
    "ply" INTEGER NOT NULL,
    "type" TEXT NOT NULL,

    CONSTRAINT "feed_items_pkey" PRIMARY KEY ("player_id","position")
);

-- CreateTable
CREATE TABLE "heartbeat" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "previous" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "heartbeat_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "outages" (
    "began_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "settled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "outages_pkey" PRIMARY KEY ("ended_at")
);

-- CreateTable
CREATE TABLE "messages" (
    "game_id" UUID NOT NULL,
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "seat" SMALLINT NOT NULL,
    "text" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "messages_pkey" PRIMARY KEY ("game_id","id")
);

-- CreateTable
CREATE TABLE "blocks" (
    "blocker_id" UUID NOT NULL,
    "blocked_id" UUID NOT NULL,

    CONSTRAINT "blocks_pkey" PRIMARY KEY ("blocker_id","blocked_id")
);

-- CreateTable
CREATE TABLE "webhooks" (
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "types" TEXT[],
    "position" BIGINT NOT NULL,
    "leased_until" TIMESTAMPTZ(3) NOT NULL,
    "lease_id" UUID,
    "slow" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "disabled_at" TIMESTAMPTZ(3),

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deliveries" (
    "webhook_id" UUID NOT NULL,
    "position" BIGINT NOT NULL,
    "body" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "attempted_at" TIMESTAMPTZ(3),
    "delivered_at" TIMESTAMPTZ(3),
    "reply_status" INTEGER,
    "failure" TEXT,

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("webhook_id","position")
);

-- CreateTable
CREATE TABLE "records" (
    "player_id" UUID NOT NULL,
    "opponent_id" UUID NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "records_pkey" PRIMARY KEY ("player_id","opponent_id")
);

-- CreateTable
CREATE TABLE "ratings" (
    "player_id" UUID NOT NULL,
    "ruleset" TEXT NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "volatility" DOUBLE PRECISION NOT NULL,
    "games" INTEGER NOT NULL,
    "established" BOOLEAN NOT NULL,

    CONSTRAINT "ratings_pkey" PRIMARY KEY ("player_id","ruleset")
);

-- CreateIndex
CREATE UNIQUE INDEX "players_name_key_key" ON "players"("name_key");

-- CreateIndex
CREATE INDEX "players_vacation_ends_at_idx" ON "players"("vacation_ends_at") WHERE (vacation_ends_at IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "tokens_secret_hash_key" ON "tokens"("secret_hash");

-- CreateIndex
CREATE INDEX "tokens_player_id_id_idx" ON "tokens"("player_id", "id");

-- CreateIndex
CREATE INDEX "games_shelf_id_idx" ON "games"("shelf", "id");

-- CreateIndex
CREATE INDEX "games_shelf_finished_at_id_idx" ON "games"("shelf", "finished_at", "id") WHERE (finished_at IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "games_rematch_of_key" ON "games"("rematch_of") WHERE (rematch_of IS NOT NULL);

-- CreateIndex
CREATE INDEX "seats_player_id_shelf_game_id_idx" ON "seats"("player_id", "shelf", "game_id");

-- CreateIndex
CREATE INDEX "seats_player_id_opponent_id_shelf_game_id_idx" ON "seats"("player_id", "opponent_id", "shelf", "game_id");

-- CreateIndex
CREATE INDEX "seats_player_id_shelf_finished_at_game_id_idx" ON "seats"("player_id", "shelf", "finished_at", "game_id") WHERE (finished_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "seats_player_id_opponent_id_shelf_finished_at_game_id_idx" ON "seats"("player_id", "opponent_id", "shelf", "finished_at", "game_id") WHERE (finished_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "live_games_due_at_idx" ON "live_games"("due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "live_games_bot_due_at_idx" ON "live_games"("bot_due_at") WHERE (bot_due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "live_games_shelf_deadline_game_id_idx" ON "live_games"("shelf", "deadline", "game_id");

-- CreateIndex
CREATE INDEX "receipts_created_at_idx" ON "receipts"("created_at");

-- CreateIndex
CREATE INDEX "feeds_pending_idx" ON "feeds"("player_id") WHERE (pending);

-- CreateIndex
CREATE INDEX "feed_items_at_idx" ON "feed_items"("at");

-- CreateIndex
CREATE INDEX "messages_player_id_idx" ON "messages"("player_id");

-- CreateIndex
CREATE INDEX "blocks_blocked_id_idx" ON "blocks"("blocked_id");

-- CreateIndex
CREATE INDEX "webhooks_player_id_id_idx" ON "webhooks"("player_id", "id");

-- CreateIndex
CREATE INDEX "deliveries_waiting_idx" ON "deliveries"("webhook_id", "position") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "deliveries_due_at_idx" ON "deliveries"("due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "deliveries_created_at_idx" ON "deliveries"("created_at");

-- CreateIndex
CREATE INDEX "ratings_ruleset_established_rating_player_id_idx" ON "ratings"("ruleset", "established", "rating", "player_id");

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_blocker_id_fkey" FOREIGN KEY ("blocker_id") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_blocked_id_fkey" FOREIGN KEY ("blocked_id") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;
