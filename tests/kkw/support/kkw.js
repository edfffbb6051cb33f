export const KKW_SCHEMES = ['kkw1-fast', 'kkw1-short', 'kkw5-fast'];
