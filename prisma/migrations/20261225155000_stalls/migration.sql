CREATE TABLE "stalls" (
    "game_id" UUID NOT NULL,
    "began_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "stalls_pkey" PRIMARY KEY ("game_id","began_at")
);
