-- CreateTable
CREATE TABLE "players" (
    "id" UUID NOT NULL,
    "name" TEXT,
    "name_key" TEXT,
    "password_hash" TEXT,
    "bot" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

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

    CONSTRAINT "seats_pkey" PRIMARY KEY ("game_id","seat")
);

-- CreateTable
CREATE TABLE "live_games" (
    "game_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "to_move" SMALLINT[],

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
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "receipts_pkey" PRIMARY KEY ("player_id","key")
);

-- CreateIndex
CREATE UNIQUE INDEX "players_name_key_key" ON "players"("name_key");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_secret_hash_key" ON "tokens"("secret_hash");

-- CreateIndex
CREATE INDEX "tokens_player_id_id_idx" ON "tokens"("player_id", "id");

-- CreateIndex
CREATE INDEX "games_shelf_id_idx" ON "games"("shelf", "id");

-- CreateIndex
CREATE UNIQUE INDEX "games_rematch_of_key" ON "games"("rematch_of") WHERE (rematch_of IS NOT NULL);

-- CreateIndex
CREATE INDEX "seats_player_id_shelf_game_id_idx" ON "seats"("player_id", "shelf", "game_id");

-- CreateIndex
CREATE INDEX "seats_player_id_opponent_id_shelf_game_id_idx" ON "seats"("player_id", "opponent_id", "shelf", "game_id");

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
