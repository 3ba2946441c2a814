export function showSkills() {}
