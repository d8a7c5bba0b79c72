import { api, type Schemas, unwrap } from '../api/client';
import { type Loading, useLoad } from './use-load';

/** What this installation offers. */
export const useServer = (): Loading<Schemas['Server']> =>
  useLoad(() => unwrap(api.GET('/v1/server')), []);
