import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../database/database';
import { Operation } from './operation';

const OK = { status: 'ok' } as const;

@ApiTags('Operations')
@Controller()
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('health')
  @Operation({ summary: 'Check that the process is up', access: 'anyone' })
  getHealth(): typeof OK {
    return OK;
  }

  @Get('ready')
  @Operation({ summary: 'Check that the database answers', access: 'anyone' })
  async getReadiness(): Promise<typeof OK> {
    await this.database.query('SELECT 1');
    return OK;
  }
}
