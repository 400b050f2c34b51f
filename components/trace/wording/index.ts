export * from "./application";
export * from "./candidates";
export * from "./failures";
export * from "./numbers";
export * from "./reasons";
export * from "./selection";
