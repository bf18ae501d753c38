/** @type {(error: ServerError) => string} */
export const refusalInWords = (error) => error.message;
