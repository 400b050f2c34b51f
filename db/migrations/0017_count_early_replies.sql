ALTER TABLE `daily_counts` ADD `early_kept` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `daily_counts` ADD `early_cancelled` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `daily_counts` ADD `early_saved_ms` real DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `daily_counts` ADD `early_wasted_tokens` integer DEFAULT 0 NOT NULL;