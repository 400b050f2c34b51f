CREATE TABLE `escalations` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`at` text NOT NULL,
	`service_id` text NOT NULL,
	`service` text NOT NULL,
	`behavior_id` text,
	`behavior` text,
	`release` integer NOT NULL,
	`conversation_id` text,
	`turn` integer NOT NULL,
	`target` text,
	`cause` text NOT NULL,
	`destination` text,
	`delivered_at` text,
	`acknowledged_at` text,
	`acknowledged_by` text,
	`needed` integer,
	`summary` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `escalations_id_unique` ON `escalations` (`id`);--> statement-breakpoint
CREATE INDEX `escalations_by_time` ON `escalations` (`at`);--> statement-breakpoint
CREATE INDEX `escalations_by_conversation` ON `escalations` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `escalations_by_folder` ON `escalations` (`acknowledged_at`,`destination`,`delivered_at`);--> statement-breakpoint
CREATE TABLE `webhook_deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`webhook_id` text NOT NULL,
	`escalation_id` text,
	`event` text NOT NULL,
	`state` text NOT NULL,
	`attempts` integer NOT NULL,
	`problem` text,
	`created_at` text NOT NULL,
	`next_attempt_at` text,
	`body` text NOT NULL,
	FOREIGN KEY (`webhook_id`) REFERENCES `webhooks`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`escalation_id`) REFERENCES `escalations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `deliveries_by_due_time` ON `webhook_deliveries` (`next_attempt_at`);--> statement-breakpoint
CREATE INDEX `deliveries_by_escalation` ON `webhook_deliveries` (`escalation_id`);--> statement-breakpoint
CREATE INDEX `deliveries_by_webhook` ON `webhook_deliveries` (`webhook_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`url` text NOT NULL,
	`secret` text NOT NULL,
	`events` text NOT NULL,
	`targets` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `webhooks_name_unique` ON `webhooks` (`name`);