-- AlterTable
ALTER TABLE "games" ADD COLUMN     "tournament_id" UUID;

-- CreateTable
CREATE TABLE "tournaments" (
    "id" UUID NOT NULL,
    "organiser_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "format" TEXT NOT NULL,
    "settings" JSON NOT NULL,
    "invite" TEXT,
    "games_per_pairing" INTEGER NOT NULL,
    "max_players" INTEGER NOT NULL,
    "rounds" INTEGER,
    "round" INTEGER NOT NULL DEFAULT 0,
    "status" TEXT NOT NULL DEFAULT 'open',
    "version" INTEGER NOT NULL DEFAULT 1,
    "due_at" TIMESTAMPTZ(3),
    "starts_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "started_at" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "tournaments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "entrants" (
    "tournament_id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "seed" INTEGER NOT NULL,
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,
    "rank" INTEGER NOT NULL DEFAULT 1,
    "points" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "wins" INTEGER NOT NULL DEFAULT 0,
    "buchholz" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "sonneborn_berger" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "entrants_pkey" PRIMARY KEY ("tournament_id","player_id")
);

-- CreateTable
CREATE TABLE "pairings" (
    "tournament_id" UUID NOT NULL,
    "round" INTEGER NOT NULL,
    "board" INTEGER NOT NULL,
    "players" UUID[],
    "games" JSON NOT NULL,

    CONSTRAINT "pairings_pkey" PRIMARY KEY ("tournament_id","round","board")
);

-- CreateTable
CREATE TABLE "ladder_places" (
    "ruleset" TEXT NOT NULL,
    "player_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,

    CONSTRAINT "ladder_places_pkey" PRIMARY KEY ("player_id","ruleset")
);

-- CreateTable
CREATE TABLE "ladder_games" (
    "game_id" UUID NOT NULL,
    "ruleset" TEXT NOT NULL,
    "challenger_id" UUID NOT NULL,
    "defender_id" UUID NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "settled_at" TIMESTAMPTZ(3),

    CONSTRAINT "ladder_games_pkey" PRIMARY KEY ("game_id")
);

-- CreateIndex
CREATE INDEX "tournaments_status_id_idx" ON "tournaments"("status", "id");

-- CreateIndex
CREATE INDEX "tournaments_organiser_id_status_idx" ON "tournaments"("organiser_id", "status");

-- CreateIndex
CREATE INDEX "tournaments_due_at_idx" ON "tournaments"("due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "entrants_player_id_tournament_id_idx" ON "entrants"("player_id", "tournament_id");

-- CreateIndex
CREATE INDEX "ladder_places_ruleset_position_idx" ON "ladder_places"("ruleset", "position");

-- CreateIndex
CREATE INDEX "ladder_games_challenger_id_idx" ON "ladder_games"("challenger_id");

-- CreateIndex
CREATE INDEX "ladder_games_defender_id_idx" ON "ladder_games"("defender_id");

-- CreateIndex
CREATE INDEX "ladder_games_settled_at_idx" ON "ladder_games"("settled_at");

-- CreateIndex
CREATE INDEX "games_tournament_id_shelf_id_idx" ON "games"("tournament_id", "shelf", "id") WHERE (tournament_id IS NOT NULL);
