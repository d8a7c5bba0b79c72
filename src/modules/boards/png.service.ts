import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Problem } from '../../platform/http/problem';
import { FairQueue } from '../../platform/limits/fair-queue';
import { sha256 } from '../../platform/primitives/random';
import { WorkerPool } from '../../platform/runtime/worker-pool';
import type { Drawing } from './png-worker';

export const QUEUE_SIZE = 64;
const CACHED_BYTES = 16 * 2 ** 20;

const tooMany = (): Problem =>
  new Problem('unavailable', 'Too many pictures are waiting to be drawn. Retry shortly.', {
    retryAfterSeconds: 2,
  });

/** Turns pictures into PNG, one at a time and off the serving thread. */
@Injectable()
export class PngService implements OnApplicationShutdown {
  private readonly worker = new WorkerPool<Drawing, Uint8Array>('modules/boards/png-worker.js');
  private readonly queue = new FairQueue(QUEUE_SIZE, tooMany);
  /** Keyed by the SVG and its width, so two readers share a picture only if they would see the same. */
  private readonly drawn = new LRUCache<string, Buffer>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (png) => png.length,
  });

  async draw(drawing: Drawing, caller: string): Promise<Buffer> {
    const key = sha256(`${drawing.width} ${drawing.svg}`);
    return (
      this.drawn.get(key) ??
      this.queue.run(caller, async () => {
        // It may have been drawn while this request waited.
        const png = this.drawn.get(key) ?? Buffer.from(await this.worker.run(drawing));
        this.drawn.set(key, png);
        return png;
      })
    );
  }

  onApplicationShutdown(): Promise<void> {
    return this.worker.onApplicationShutdown();
  }
}
