import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../../platform/database/database';
import { Operation } from '../../platform/http/operation';
import { choice, model } from '../../platform/schema/schema';

const OK = { status: 'ok' } as const;
const HEALTH = model<typeof OK>('Health', 'All is well.', { status: choice(['ok']) });

@ApiTags('Operations')
@Controller()
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('health')
  @Operation({ summary: 'Check that the process is up', access: 'probe', reply: HEALTH })
  getHealth(): typeof OK {
    return OK;
  }

  @Get('ready')
  @Operation({ summary: 'Check that the database answers', access: 'probe', reply: HEALTH })
  async getReadiness(): Promise<typeof OK> {
    await this.database.query('SELECT 1');
    return OK;
  }
}
