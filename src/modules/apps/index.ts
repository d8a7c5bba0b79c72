export { AppsModule } from './apps.module';
export { DOCS_APP_ID } from './oauth/clients';
export { oauthScheme } from './oauth/metadata';
