ALTER TABLE "players" ADD COLUMN "name_skeletons" TEXT[];

CREATE INDEX "players_name_skeletons_idx" ON "players" USING GIN ("name_skeletons");
