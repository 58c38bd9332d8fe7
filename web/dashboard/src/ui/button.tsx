import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps {
  children: ComponentChildren;
  variant?: 'primary' | 'danger';
  type?: 'button' | 'submit';
  icon?: IconName;
  /** The label is the accessible name, for a button whose text alone does not say enough. */
  label?: string;
  disabled?: boolean;
  /** A busy button ignores clicks but, unlike `disabled`, keeps the focus. */
  busy?: boolean;
  onClick?(): void;
}

export function Button({
  children,
  variant,
  type = 'button',
  icon,
  label,
  disabled,
  busy,
  onClick,
}: ButtonProps): VNode {
  return (
    <button
      class="button"
      data-variant={variant}
      type={type}
      aria-label={label}
      aria-disabled={busy || undefined}
      disabled={disabled}
      onClick={busy ? undefined : onClick}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

type LinkButtonProps = Pick<ButtonProps, 'children' | 'variant' | 'icon'> & { href: string };

export function LinkButton({ children, variant, icon, href }: LinkButtonProps): VNode {
  return (
    <a class="button" data-variant={variant} href={href}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
