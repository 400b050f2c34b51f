ALTER TABLE `daily_counts` ADD `checked` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `daily_counts` ADD `corrected` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `decisions` ADD `enforcement` text;--> statement-breakpoint
CREATE INDEX `activations_by_time` ON `activations` (`traffic`,`behavior_id`,`at`,`decision`,`version`);