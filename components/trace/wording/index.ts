export * from "./application";
export * from "./candidates";
export * from "./continuity";
export * from "./failures";
export * from "./numbers";
export * from "./reasons";
export * from "./selection";
