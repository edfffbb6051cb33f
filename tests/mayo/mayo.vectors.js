export const title = 'MAYO';
export const pages = ['formats/mayo.md'];
export const fixtures = ['mayo-'];
export const about = `Each file has a key in both forms, and its standard \`signature\` on the \`message\`.`;
