/** Where a proxy has put the server, as `/flotilla`. It is empty at a site's root. */
export const BASE_PATH = location.pathname.replace(/\/[^/]*$/, '');
