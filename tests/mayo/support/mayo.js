/** The standard's lengths, in bytes. */
export const MAYO_SIZES = {
  mayo1: { secretKey: 24, publicKey: 1456, signature: 464 },
  mayo2: { secretKey: 24, publicKey: 2928, signature: 239 },
  mayo3: { secretKey: 32, publicKey: 2986, signature: 681 },
  mayo5: { secretKey: 40, publicKey: 5554, signature: 964 },
};

export const MAYO_SCHEMES = Object.keys(MAYO_SIZES);
