ALTER TABLE `conversations` ADD `pinned` text;--> statement-breakpoint
ALTER TABLE `conversations` ADD `origin` text;--> statement-breakpoint
ALTER TABLE `conversations` ADD `opening` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `conversations` ADD `script` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `turns` ADD `played_by` text;--> statement-breakpoint
ALTER TABLE `turns` ADD `mark` text;