export { AppsModule } from './apps.module';
export { DOCS_APP_ID } from './oauth/clients';
export { OAUTH_SCHEME } from './oauth/metadata';
