-- CreateTable
CREATE TABLE "reviews" (
    "game_id" UUID NOT NULL,
    "model" TEXT NOT NULL,
    "review" JSON NOT NULL,
    "candidates" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reviews_pkey" PRIMARY KEY ("game_id")
);

-- CreateIndex
CREATE INDEX "reviews_created_at_idx" ON "reviews"("created_at");
