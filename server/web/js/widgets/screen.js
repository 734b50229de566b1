/** The query that the style sheets use for a phone, upright or sideways. */
const PHONE = matchMedia("(max-width: 700px), (max-height: 500px)");

export const onPhone = () => PHONE.matches;
